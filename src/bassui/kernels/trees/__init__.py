"""Tree learners: C4.5 with its prunings, and the alternating decision tree."""
