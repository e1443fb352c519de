import { broadcast } from '../../../shaders/language/vectors';
import type { emitAt } from '../emit-at';
import type { Behavior } from '../module';

export const behavior: Behavior<typeof emitAt.fields> = {
  birth({ target, mode, from, perPoint }, { newborn, parameters, spaces, fraction, placeInBurst, random }) {
    if (!target) return;
    const count = parameters.pathLength(target);
    const place = random('place').mul(count.toFloat());
    const index = place.toInt();
    if (mode === 'points') {
      const inTurn = placeInBurst.add(0.5).div(perPoint.max(1).toFloat()).toInt();
      const chosen = perPoint.greater(0).select(inTurn, index);
      newborn.alive = newborn.alive.and(perPoint.equals(0).or(inTurn.less(count)));
      newborn.center = parameters.pathPoint(target, chosen, fraction);
      return;
    }
    const first = from ? parameters.point(from, fraction) : spaces.point(broadcast(0), 'local', 'world');
    const start = index.greater(0).select(parameters.pathPoint(target, index.sub(1), fraction), first);
    newborn.center = start.lerp(parameters.pathPoint(target, index, fraction), place.sub(index.toFloat()));
  },
};
