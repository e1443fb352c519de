let dissolveAt = dissolveCut();
