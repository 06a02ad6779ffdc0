import * as services from '../../src/workbench/threads/renderer.ts';
import { serve } from './serve.ts';

serve(services);
