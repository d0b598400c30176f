package dev.arrowsmith.it.bench.model;

/** The process in which a contender runs. */
public enum Engine {
  SPARK,
  COMET,
  PYSPARK
}
