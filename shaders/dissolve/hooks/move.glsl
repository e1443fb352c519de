worldPos.xyz += dissolveVertex();
