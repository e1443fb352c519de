/** All that only the systems with Lights on need of the runtime. */
export { LightSelection } from './light-selection';
export { ParticleLights } from './particle-lights';
