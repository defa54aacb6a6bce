// A folder may import only from those before it.
const LAYERS = [
  'base',
  'yaml',
  'cel',
  'schema',
  'recipes',
  'repository',
  'status',
  'secrets',
  'methods',
  'inventory',
  'engines',
  'layouts',
  'checks',
  'plan',
  'audit',
  'health',
  'requests',
];

const NO_IO = 'The core is pure. I/O belongs in operators-backend.';

const zones = LAYERS.slice(0, -1).map((layer, index) => ({
  target: `./src/${layer}`,
  from: LAYERS.slice(index + 1).map(later => `./src/${later}`),
  message: `${layer}/ may import only from the folders before it.`,
}));

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  overrides: [
    {
      files: ['src/**/*.ts'],
      excludedFiles: ['**/*.test.ts', '**/__testUtils__/**'],
      rules: {
        'import/no-restricted-paths': ['error', { basePath: __dirname, zones }],
      },
    },
    {
      files: ['src/**/*.ts'],
      excludedFiles: ['**/*.test.ts', '**/__testUtils__/**'],
      rules: {
        'no-restricted-imports': [
          'error',
          {
            patterns: [
              {
                group: [
                  'node:fs',
                  'node:fs/*',
                  'node:child_process',
                  'node:http*',
                  '@backstage/backend-*',
                ],
                message: NO_IO,
              },
            ],
          },
        ],
        'no-restricted-globals': ['error', { name: 'fetch', message: NO_IO }],
      },
    },
  ],
});
