import { kernel } from '../../src/workbench/threads/kernel.ts';
import * as services from '../../src/workbench/threads/study.ts';
import { serve } from './serve.ts';

serve(services, kernel);
