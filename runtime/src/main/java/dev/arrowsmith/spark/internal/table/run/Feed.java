package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.spi.TableRun;

/** The calls that a function gets in one partition, group by group. */
interface Feed extends TableRun.Call {
  /** Moves to the next group and begins it. The first one runs the set-up. */
  boolean nextGroup();

  /** Moves to the group's next call, which {@link #invoke} then makes. */
  boolean nextCall();

  /** Follows the last output of a group. */
  void endGroup();

  /** Valid once there has been a group. */
  OpenTable open();
}
