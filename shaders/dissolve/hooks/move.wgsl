worldPos += vec4f(dissolveVertex(), 0.0);
