// One request of the worker's, while the page works on it.
//
// On a busy page, the worker's cancellation waits in the same queue as the request. So before the page acts on a request
// that it has not heard about for a while, it asks whether that is still wanted.

import { Fault } from "../common/fault";
import { FRESH_MS, type FromPage, type Progress } from "../common/port";
import type { Point } from "../wire.gen";
import { activate } from "./activation";

export class PageRequest {
  /** Where its presumed target was found. */
  aimedAt?: Point;

  private readonly cancelled = new AbortController();
  private confirmation?: PromiseWithResolvers<void>;
  private hasGivenInput = false;

  constructor(
    private readonly id: number,
    private wantedAt: number,
    private readonly post: (message: FromPage) => void,
  ) {}

  get signal(): AbortSignal {
    return this.cancelled.signal;
  }

  /** Throws if the request has been cancelled, also when the news of that is still on its way. */
  async mustBeWanted(): Promise<void> {
    if (Date.now() - this.wantedAt > FRESH_MS && !this.signal.aborted) {
      this.confirmation = Promise.withResolvers();
      this.post({ confirm: this.id });
      await this.confirmation.promise;
    }
    this.signal.throwIfAborted();
  }

  /** Comes before each press and key. The worker hears of the first, so it knows even if the page is gone afterwards. */
  async beforeInput(): Promise<void> {
    await this.mustBeWanted();
    if (this.hasGivenInput) return;
    this.hasGivenInput = true;
    this.tell({ isUnderway: true });
    activate();
  }

  tell(progress: Progress): void {
    this.post({ id: this.id, progress });
  }

  confirm(): void {
    this.wantedAt = Date.now();
    this.confirmation?.resolve();
  }

  cancel(): void {
    this.cancelled.abort(new Fault("CANCELLED", "the call was cancelled."));
    this.confirmation?.resolve();
  }
}
