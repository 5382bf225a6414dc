// The order in which the page's callbacks run while the clock drives them. It knows nothing of the browser.
//
// A job may also be registered with one of Chrome's own timers. Whichever clock reaches it first runs it, once.

/** Of the jobs that are due, one of a lower priority number runs first. */
export const PRIORITY = { "user-blocking": 0, "user-visible": 1, background: 2, idle: 3 } as const;

export interface Job {
  due: number;
  priority: number;
  run(): void;
}

export class JobScheduler {
  /** One queue for each priority, sorted by due time and then by arrival. */
  private readonly queues: Job[][] = Object.values(PRIORITY).map(() => []);
  /** Jobs whose native timer has fired. Nothing else will run them, so they run even after the clock has stopped. */
  private readonly owed = new Set<Job>();
  private running = false;

  /** wakeAt asks for a call of take at that time, and replaces its earlier request. Infinity asks for none. */
  constructor(
    private readonly now: () => number,
    private readonly wakeAt: (time: number) => void,
  ) {}

  get isRunning(): boolean {
    return this.running;
  }

  setRunning(running: boolean): void {
    this.running = running;
    this.arm();
  }

  add(job: Job): void {
    const queue = this.queues[job.priority] ?? [];
    queue.splice(firstAfter(queue, job.due), 0, job);
    this.arm();
  }

  /** Answers whether the job was still waiting. */
  remove(job: Job): boolean {
    const index = this.indexOf(job);
    if (index >= 0) this.queues[job.priority]?.splice(index, 1);
    this.owed.delete(job);
    return index >= 0;
  }

  /** A hidden tab throttles some timers and not others, so a job that Chrome reaches still waits for its turn. */
  nativeFired(job: Job): void {
    if (this.indexOf(job) < 0) return;
    if (this.running || this.owed.size) {
      this.owed.add(job);
      this.arm();
    } else {
      this.remove(job);
      job.run();
    }
  }

  /** Removes and returns the job that must run now, if there is one. */
  take(): Job | undefined {
    const now = this.now();
    const [job] = this.running ? this.firstJobs().filter(({ due }) => due <= now) : this.owed;
    if (job) this.remove(job);
    return job;
  }

  /** Asks to be woken for the next job. */
  arm(): void {
    if (this.running) this.wakeAt(Math.min(...this.firstJobs().map(({ due }) => due)));
    else this.wakeAt(this.owed.size ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY);
  }

  /** The job's place in its queue, or -1 if it has run or was removed. */
  private indexOf(job: Job): number {
    const queue = this.queues[job.priority] ?? [];
    return queue[0] === job ? 0 : queue.lastIndexOf(job, firstAfter(queue, job.due) - 1);
  }

  private firstJobs(): Job[] {
    return this.queues.flatMap((queue) => queue[0] ?? []);
  }
}

/** The index of the first job that is due after the time. */
function firstAfter(queue: Job[], time: number): number {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((queue[middle] as Job).due <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
