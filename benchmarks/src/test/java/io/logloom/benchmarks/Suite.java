package io.logloom.benchmarks;

/** The measurements of one kind of work. It starts what it needs, and ends it. */
public interface Suite {
  void run(SuiteContext context) throws Exception;
}
