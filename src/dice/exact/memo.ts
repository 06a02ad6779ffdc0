import type { Answer, Ask, Question, Value } from '../program.ts';

interface Leaf<T> {
  question: undefined;
  result: T;
  /** How many questions lead to it. */
  depth: number;
  /** How many figures behind the first of a line they ask about. */
  reach: number;
}

/** Most questions only ever get one answer on their way to a result, and need no map. */
interface Fork<T> {
  question: Question;
  answer: Value;
  next: Node<T>;
  others: Map<Value, Node<T>> | undefined;
}

type Node<T> = Leaf<T> | Fork<T>;

const follow = <T>(fork: Fork<T>, answer: Value): Node<T> | undefined =>
  answer === fork.answer ? fork.next : fork.others?.get(answer);

const keyOf = (answer: Answer): Value => (typeof answer === 'object' ? `roll ${answer.text}` : answer);

/**
 * Remembers a calculation by the questions that it really asked, in a tree with a branch for each answer. Situations
 * that differ only in what it never asked share one result.
 */
export class AnswerTree<T> {
  private root: Node<T> | undefined;
  size = 0;

  find(ask: Ask): Leaf<T> | undefined {
    let node = this.root;
    while (node?.question) node = follow(node, keyOf(ask(node.question)));
    return node;
  }

  learn(ask: Ask, calculate: (ask: Ask) => T): Leaf<T> {
    const answers = new Map<string, Answer>();
    const questions: Question[] = [];
    const keys: Value[] = [];
    let reach = 0;
    const result = calculate((question) => {
      let answer = answers.get(question.key);
      if (answer === undefined) {
        answer = ask(question);
        answers.set(question.key, answer);
        questions.push(question);
        keys.push(keyOf(answer));
        if (question.kind === 'line' && question.place > 0) reach++;
      }
      return answer;
    });
    const leaf: Leaf<T> = { question: undefined, result, depth: questions.length, reach };
    let fork: Fork<T> | undefined;
    let known = 0;
    for (let node = this.root; node; node = follow(fork, keys[known++])) {
      // A calculation that was given up may have looked further ahead at one time than at another.
      if (!node.question || questions[known]?.key !== node.question.key) return leaf;
      fork = node;
    }
    let next: Node<T> = leaf;
    for (let place = questions.length - 1; place >= known; place--)
      next = { question: questions[place], answer: keys[place], next, others: undefined };
    if (fork) fork.others = (fork.others ?? new Map()).set(keys[known - 1], next);
    else this.root = next;
    this.size++;
    return leaf;
  }
}

/** An `AnswerTree` that fills itself. */
export class Memo<T> extends AnswerTree<T> {
  constructor(private readonly calculate: (ask: Ask) => T) {
    super();
  }

  get(ask: Ask): T {
    return (this.find(ask) ?? this.learn(ask, this.calculate)).result;
  }
}
