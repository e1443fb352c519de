/** Each motion gives, for a share of its length, degrees about X, Y and Z for some joints, and how far the hips move. */
import { sides } from './skeleton.js';

const wave = (turns) => Math.sin(2 * Math.PI * turns);

function ease(from, to, at) {
  const share = Math.min(Math.max((at - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** `limbs` gives the left side's turns, which are mirrored for the right. */
function bothSides(limbs) {
  return Object.fromEntries(
    sides.flatMap(([side, sign]) =>
      Object.entries(limbs(sign)).map(([name, [x, y = 0, z = 0]]) => [name + side, [x, y * sign, z * sign]]),
    ),
  );
}

function scarfInWind(turns, lift) {
  return {
    Scarf: [lift + 4 * wave(turns), 0, 0.6 * lift],
    ScarfMiddle: [0.4 * lift + 10 * wave(turns - 0.2), 0, 8 + 6 * wave(turns - 0.1)],
    ScarfEnd: [16 * wave(turns - 0.4), 0, 10 * wave(turns - 0.3)],
  };
}

function idle(at) {
  const breath = wave(at);
  return {
    shift: [0, -0.022, 0],
    Spine: [2 + breath, 0, 0],
    Chest: [-3 - 2 * breath, 0, 0],
    Head: [4 + breath, 5 * wave(at + 0.25), 0],
    ...scarfInWind(2 * at, 32),
    ...bothSides(() => ({
      Arm: [8, 0, 7 + 1.5 * breath],
      Forearm: [-28 - 3 * breath],
      Thigh: [-11, 10, 7],
      Shin: [20],
      Foot: [-9, 0, -7],
    })),
  };
}

function walk(at) {
  const phase = (sign) => at + (sign > 0 ? 0 : 0.5);
  return {
    shift: [0, -0.03 + 0.022 * wave(2 * at + 0.25), 0],
    Hips: [0, -6 * wave(at), 0],
    Chest: [4, 12 * wave(at), 0],
    Head: [0, -6 * wave(at), 0],
    ...scarfInWind(2 * at, 40),
    ...bothSides((sign) => ({
      Arm: [24 * wave(phase(sign)), 0, 4],
      Forearm: [-24 + 12 * wave(phase(sign))],
      Thigh: [-8 - 26 * wave(phase(sign))],
      Shin: [8 + 50 * Math.max(0, wave(phase(sign) + 0.33)) ** 2],
      Foot: [-2],
    })),
  };
}

/** Thrown back by a blow to the chest, then sagging. */
function hit(at) {
  const [blow, sag] = [ease(0.08, 0.16, at), ease(0.25, 1, at)];
  const bend = 11 + 8 * blow + 20 * sag;
  return {
    shift: [0, -0.022 - 0.81 * (Math.cos(0.192) - Math.cos((bend * Math.PI) / 180)), 0],
    Spine: [2 - 12 * blow + 4 * sag, 6 * blow, 0],
    Chest: [-3 - 12 * blow - 2 * sag, 8 * blow, 0],
    Head: [4 - 16 * blow - 14 * sag, 0, 0],
    ...scarfInWind(3 * at, 32 + 10 * blow),
    ...bothSides((sign) => ({
      Arm: [8 - (24 + 12 * sign) * blow + 20 * sag, 0, 7 + 38 * blow - 10 * sag],
      Forearm: [-28 - 24 * blow + 16 * sag],
      Thigh: [-bend, 10, 7],
      Shin: [2 * bend - 2],
      Foot: [2 - bend, 0, -7],
    })),
  };
}

/** Lifted off the ground by the chest. */
function rise(at) {
  const lift = ease(0.02, 0.6, at);
  return {
    shift: [0, -0.022 + 0.32 * lift, 0],
    Spine: [2 - 11 * lift, 0, 0],
    Chest: [-3 - 10 * lift, 0, 0],
    Head: [4 - 24 * lift, 0, 0],
    ...scarfInWind(3 * at, 32 + 20 * lift),
    ...bothSides((sign) => ({
      Arm: [8 + 14 * lift, 0, 7 + 50 * lift],
      Forearm: [-28 + 6 * lift],
      Thigh: [-11 + (8 + 12 * sign) * lift, 10, 7 - 3 * lift],
      Shin: [20 + (18 - 10 * sign) * lift],
      Foot: [-9 + 48 * lift, 0, -7],
    })),
  };
}

const mix = (from, to, share) => from + (to - from) * share;

/** A cut down from the right shoulder, and a backhand that rises again. `at` is a share of 1.6 s. */
function swing(at) {
  const time = 1.6 * at;
  const ready = ease(0, 0.3, time) - ease(1.05, 1.6, time);
  const [cut, back] = [ease(0.32, 0.52, time), ease(0.66, 0.86, time)];
  // From −1 with the sword far to the right, to 1 far to the left. The body leads, and the wrist follows.
  const across = (lag) => 2 * (ease(0.32, 0.52, time - lag) - ease(0.66, 0.86, time - lag)) - 1;
  const turn = across(-0.02) * ready;
  const height = mix(mix(42, -30, cut), 14, back);
  const bend = 11 + ready * (9 + 12 * cut - 4 * back);
  return {
    shift: [0, -0.022 - 0.81 * (Math.cos(0.192) - Math.cos((bend * Math.PI) / 180)) - 0.03 * ready, 0],
    Hips: [0, 14 * turn, 0],
    Spine: [2 + ready * (12 * cut - 8 * back), 18 * turn, 0],
    Chest: [-3, 20 * turn, 0],
    Head: [4, -38 * turn, 0],
    ...scarfInWind(3 * at, 32 + 24 * (cut - ease(0.9, 1.4, time))),
    ...bothSides((sign) => ({
      Arm: [8 + 20 * turn, 0, 7 + 32 * ready],
      Forearm: [-28 - 30 * ready],
      Thigh: [-bend, 10 - 14 * turn * sign, 7 + 9 * ready],
      Shin: [2 * bend - 2],
      Foot: [2 - bend, 0, -7 - 9 * ready],
    })),
    ArmRight: [mix(8, -90 - height, ready), ready * (52 * across(0) - 8), -7 * (1 - ready)],
    ForearmRight: [-28 * (1 - ready), 0, 14 * ready * (1 + across(0.005))],
    Sword: [mix(135, 180, ready), 0, -26 * ready * across(0.015)],
  };
}

export const motions = {
  Idle: { seconds: 3, pose: idle },
  Walk: { seconds: 1, pose: walk },
  Hit: { seconds: 2.5, pose: hit },
  Rise: { seconds: 3, pose: rise },
  Swing: { seconds: 1.6, pose: swing, keysPerSecond: 60 },
};
