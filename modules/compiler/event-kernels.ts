/** All that only the systems whose events are acted on need. */
export { EventLayout } from './event-layout';
export { reportKernel } from './reports';
export { requestedOrigin } from './requests';
export { SubEmitterLink } from './sub-emitter-link';
