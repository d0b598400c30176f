package dev.arrowsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.runtime.FunctionException;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** The stored form of state, which accumulators share with Spark. */
class StoredStateTest {
  @Test
  void stateRoundTripsExactly() {
    var original = StateSamples_ExactArrow.exact();
    original.add(1);
    var copy = StateSamples_ExactArrow.exact();
    copy.merge(original.toBytes());
    assertThat(copy.result()).contains("1 [row], 7", "[a, B], true").isEqualTo(original.result());
  }

  /** Every later release must read these bytes. Never change them. */
  @Test
  void storedFormIsFixed() {
    String stored =
        String.join(
            "",
            // tag
            "01fb8c69c17c09a1",
            // caseBlind
            "010200000002010000000161010000000142",
            // day
            "01000000550a1b48f7",
            // decimal
            "0100000017fef4b93932291c1f7d70b24ba900f3715fffffffffff9cffffffef",
            // immutable
            "0100000001010003",
            // inherited
            "01000000010100000003726f77",
            // moment
            "0100701cd2fa9578ff3b9ac9ff",
            // nested
            "01000000000101000000044441524b01010000000201000000040100000009",
            // nothing
            "00",
            // pairs
            "010000000200010100000002010200000003",
            // period
            "01000000010000000efffffffd",
            // rows, then the superclass's rows
            "000000070000000000000001",
            // shade
            "01000000044441524b",
            // single
            "80000000",
            // span
            "01800000000000000000000001",
            // text
            "01fffffffe00e9d800",
            // wall
            "01000000550a1b48f700004e94914effff");
    var exact = StateSamples_ExactArrow.exact();
    exact.add(1);
    assertThat(HexFormat.of().formatHex(exact.toBytes())).isEqualTo(stored);
    assertThat(HexFormat.of().formatHex(DistinctEstimateArrow.distinctEstimate().toBytes()))
        .startsWith("01e6688869d09346");
  }

  @Test
  void comparatorThatCannotBeRestoredIsAnError() {
    var late = StateSamples_LateComparatorArrow.lateComparator();
    late.add(1);
    assertThatThrownBy(() -> late.merge(late.toBytes()))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("comparator");
  }

  @Test
  void foreignOrDamagedBytesAreRefused() {
    var mean = WeightedMeanArrow.weightedMean();
    byte[] stored = mean.toBytes();
    assertThatThrownBy(
            () -> mean.merge(StateSamples_WeightedMeanRenamedArrow.weightedMeanRenamed().toBytes()))
        .hasMessageContaining("its state has changed");
    assertThatThrownBy(() -> mean.merge(Arrays.copyOf(stored, stored.length + 1)))
        .hasMessageContaining("damaged");
    stored[0] = 2;
    assertThatThrownBy(() -> mean.merge(stored)).hasMessageContaining("of format 2");
  }
}
