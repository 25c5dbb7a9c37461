import fc from 'fast-check';

fc.configureGlobal({ seed: 576, numRuns: 300 });
