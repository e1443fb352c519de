import type { Images } from '../../stack/material-images';
import type { Image } from '../textures/image';

export type MaterialImages = Images<Image>;
