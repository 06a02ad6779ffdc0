import { testCases } from '../support/cases.ts';

testCases({ long: true });
