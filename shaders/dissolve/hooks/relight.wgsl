vertexOutputs.vPositionW = worldPos.xyz;
