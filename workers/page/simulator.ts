import { kernel } from '../../src/workbench/threads/kernel.ts';
import * as services from '../../src/workbench/threads/simulator.ts';
import { serve } from './serve.ts';

// The page only starts it, and hands it a port to the study's thread.
addEventListener('message', ({ ports }) => serve(services, kernel, ports[0]), { once: true });
