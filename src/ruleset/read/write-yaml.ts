import { Document, isScalar, visit } from 'yaml';
import { doubtOfNumeral } from './numerals.ts';

/** YAML that Steelyard reads back. It would refuse `1.125`, so that is written `1.1250`. */
export function writeYaml(value: unknown): string {
  const document = new Document(value);
  visit(document, (_, node) => {
    if (isScalar(node) && typeof node.value === 'number' && doubtOfNumeral(String(node.value)))
      node.minFractionDigits = 4;
  });
  return document.toString({ lineWidth: 0 });
}
