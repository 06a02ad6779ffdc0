/** What each thread of the pool runs. */
import { loadKernel } from '../src/engine/installation.ts';
import { type Job, Performer, type Reply } from '../src/engine/jobs.ts';

const performer = new Performer(loadKernel());

export default (job: Job): Reply => performer.perform(job);
