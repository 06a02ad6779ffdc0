import type { Answer, Ask, Question, Value } from './program.ts';

type Node<T> = { result: T } | { question: Question; next: Map<Value, Node<T>> };

const keyOf = (answer: Answer): Value => (typeof answer === 'object' ? `roll ${answer.text}` : answer);

/**
 * Remembers a calculation by the questions that it really asked, in a tree with a branch for each answer. Situations
 * that differ only in what it never asked share one result.
 */
export class Memo<T> {
  private root: Node<T> | undefined;
  size = 0;

  constructor(private readonly calculate: (ask: Ask) => T) {}

  get(ask: Ask): T {
    let node = this.root;
    while (node && 'question' in node) node = node.next.get(keyOf(ask(node.question)));
    return node ? node.result : this.learn(ask);
  }

  private learn(ask: Ask): T {
    const asked = new Map<string, [Question, Answer]>();
    const result = this.calculate((question) => {
      const known = asked.get(question.key) ?? [question, ask(question)];
      asked.set(question.key, known);
      return known[1];
    });
    const steps = [...asked.values()];
    const fresh = (place: number): Node<T> =>
      place < steps.length ? { question: steps[place][0], next: new Map() } : { result };
    this.root ??= fresh(0);
    let node = this.root;
    for (let place = 0; 'question' in node; place++) {
      const key = keyOf(steps[place][1]);
      const child: Node<T> = node.next.get(key) ?? fresh(place + 1);
      node.next.set(key, child);
      node = child;
    }
    this.size++;
    return result;
  }
}
