import { LightBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/lightBlock.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterialSystemValues as Values } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** White, with diffuse light alone. */
export function litNodeMaterial(scene: Scene) {
  function transformed(input: InputBlock | TransformBlock, by: Values, complementW = 1) {
    const block = Object.assign(new TransformBlock('transform'), { complementW });
    input.output.connectTo(block.vector);
    new InputBlock(Values[by]).setAsSystemValue(by).output.connectTo(block.transform);
    return block;
  }
  const [position, normal] = ['position', 'normal'].map((name, i) =>
    transformed(new InputBlock(name).setAsAttribute(name), Values.World, 1 - i),
  );
  const [vertex, light, fragment] = [
    new VertexOutputBlock('vertex'),
    new LightBlock('light'),
    new FragmentOutputBlock('fragment'),
  ];
  transformed(position, Values.ViewProjection).output.connectTo(vertex.vector);
  position.output.connectTo(light.worldPosition);
  normal.output.connectTo(light.worldNormal);
  light.diffuseOutput.connectTo(fragment.rgb);
  const material = new NodeMaterial('node', scene, { shaderLanguage: Number(scene.getEngine().isWebGPU) });
  material.addOutputNode(vertex).addOutputNode(fragment).build();
  return material;
}
