package dev.arrowsmith.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Target;
import dev.arrowsmith.it.bench.model.Workload;
import dev.arrowsmith.it.bench.workloads.Workloads;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the benchmark concludes from its measurements. */
class ReportingTest {
  private static final Workload WORK =
      new Workload("work", "`a < b | c`")
          .with(Contender.sql("auto", "").ours(), Contender.sql("peer", ""))
          .target(Target.faster("auto", 2, "peer"))
          .charted();

  @Test
  void targetsAreRatiosAgainstTheBestBaseline() {
    Map<String, Double> times = Map.of("ours", 30.0, "slow", 120.0, "fast", 20.0, "scan", 20.0);

    assertThat(Target.atMost("ours", 1.05, "slow", "fast").ratio(times::get)).isEqualTo(1.5);
    assertThat(Target.faster("ours", 5, "slow").ratio(times::get)).isEqualTo(4);
    assertThat(Target.faster("ours", 5, "slow").netOf("scan").ratio(times::get)).isEqualTo(10);
    assertThat(Target.atMost("ours", 1.05, "fast").isMetBy(1.06)).isFalse();
    assertThat(Target.faster("ours", 5, "slow").isMetBy(5)).isTrue();
  }

  @Test
  void integersMustBeEqualAndDoublesClose() {
    assertThat(reply("1.0E10").hasSameRows(reply("10000000000.001"))).isTrue();
    assertThat(reply("1.0").hasSameRows(reply("1.00001"))).isFalse();
    assertThat(reply("10000000000000").hasSameRows(reply("10000000000001"))).isFalse();
    assertThat(reply("1").hasSameRows(WorkerReply.DONE)).isFalse();
  }

  @Test
  void aPathThatAdaptiveExecutionDroppedDoesNotCount() {
    Contender kernel = Contender.sql("kernel", "").planHas("ArrowKernel");

    assertThatThrownBy(() -> kernel.checkPlan("Project\n+- == Initial Plan ==\n ArrowKernel"))
        .hasMessageContaining("should have \"ArrowKernel\"");
  }

  @Test
  void partialRunsMergeAndLossesShow(@TempDir Path docs) throws Exception {
    Path page = Files.copy(Path.of("../../docs/performance.md"), docs.resolve("performance.md"));

    Page.publish(
        docs,
        List.of(WORK),
        List.of(figure("auto", "first", 9, 10, 50), figure("peer", "first", 30)));
    assertThat(page).content(UTF_8).contains("`a < b \\| c`", "| 3.00× | met |", "## Method");

    Page.publish(docs, List.of(WORK), List.of(figure("peer", "second", 5)));
    assertThat(page)
        .content(UTF_8)
        .contains("| 0.50× (separate runs) | **missed** |", "**0.50**")
        .doesNotContain("3.00×");
    File chart = docs.resolve("performance.svg").toFile();
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(chart)
                .getDocumentElement()
                .getTextContent())
        .contains("a < b | c", "Arrowsmith, auto", "10.0");
  }

  @Test
  void everyTargetNamesContendersOfItsWorkload() {
    assertThat(Workloads.all()).extracting(Workload::name).doesNotHaveDuplicates();
    for (Workload workload : Workloads.all()) {
      List<String> names = workload.contenders().stream().map(Contender::name).toList();
      assertThat(names).as(workload.name()).doesNotHaveDuplicates();
      workload
          .targets()
          .forEach(
              target -> assertThat(names).as(workload.name()).containsAll(target.contenders()));
    }
  }

  private static WorkerReply reply(String value) {
    return new WorkerReply(0, List.of(List.of(value)), "", null);
  }

  private static Figure figure(String contender, String run, double... samples) {
    return new Figure("work", contender, DoubleStream.of(samples).boxed().toList(), run, "a test");
  }
}
