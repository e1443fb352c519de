import { Store } from './store';

export interface Task {
  readonly label: string;
  cancel(): void;
}

export class Cancelled extends Error {
  constructor() {
    super('loading was cancelled');
  }
}

/** Shorter waits would only make the progress bar flicker. */
const patienceMilliseconds = 700;

/** The waits that have gone on long enough to show. */
export class SlowWork extends Store {
  tasks: readonly Task[] = [];

  /** Returns the function that ends the task. */
  begin(task: Task): () => void {
    const timer = setTimeout(() => this.show([...this.tasks, task]), patienceMilliseconds);
    return () => {
      clearTimeout(timer);
      if (this.tasks.includes(task)) this.show(this.tasks.filter((other) => other !== task));
    };
  }

  /** Rejects with `Cancelled` if the user gives up waiting. */
  wait<Value>(label: string, work: Promise<Value>): Promise<Value> {
    let end: () => void;
    return new Promise<Value>((resolve, reject) => {
      end = this.begin({ label, cancel: () => reject(new Cancelled()) });
      work.then(resolve, reject);
    }).finally(() => end());
  }

  private show(tasks: readonly Task[]): void {
    this.tasks = tasks;
    this.changed();
  }
}
