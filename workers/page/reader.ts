import * as services from '../../src/workbench/threads/reader.ts';
import { serve } from './serve.ts';

serve(services);
