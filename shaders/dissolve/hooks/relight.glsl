vPositionW = worldPos.xyz;
