import { loadModelWith } from '../../assets/models/load-model';

export const loadModel = loadModelWith({ gltf: () => import('./load-gltf'), fbx: () => import('./load-fbx') });
