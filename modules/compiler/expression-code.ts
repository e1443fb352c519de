export { linkExpressions, linkSystem } from '../format/expressions';
export { expressionInput, valueInKernel } from '../stack/expression-scope';
