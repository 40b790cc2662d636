"""The study of Nomoto and Matsumoto (2004), its claims and its report."""
