float dissolveAt = dissolveCut();
