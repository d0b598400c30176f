package dev.arrowsmith.it.bench;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.bench.model.BenchmarkFailure;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Workload;
import dev.arrowsmith.it.bench.workloads.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes the measured part of {@code docs/performance.md}, and its chart. */
final class Page {
  private static final String START = "<!-- ./benchmark --publish writes from here -->\n";
  private static final String END = "<!-- to here -->\n";

  private final List<Workload> workloads;
  private final Figures figures;
  private final StringBuilder text = new StringBuilder();

  private Page(List<Workload> workloads, Figures figures) {
    this.workloads = workloads.stream().filter(each -> !figures.of(each).isEmpty()).toList();
    this.figures = figures;
  }

  /** Merges new figures with those published before. */
  static void publish(Path root, List<Figure> measured) throws IOException {
    publish(root.resolve("docs"), Workloads.all(), measured);
  }

  static void publish(Path docs, List<Workload> workloads, List<Figure> measured)
      throws IOException {
    Path results = docs.resolve("performance.jsonl");
    Figures figures = Figures.read(results);
    measured.forEach(figures::add);
    figures.write(results);

    Path file = docs.resolve("performance.md");
    String old = Files.readString(file);
    if (!old.contains(START) || !old.contains(END)) {
      throw new BenchmarkFailure(file + " needs these two lines:\n" + START + END);
    }
    Page page = new Page(workloads, figures);
    Files.writeString(
        file,
        old.substring(0, old.indexOf(START))
            + START
            + page.markdown()
            + old.substring(old.indexOf(END)));
    Files.writeString(docs.resolve("performance.svg"), Chart.svg(page.workloads, figures));
  }

  private String markdown() {
    String settings =
        workloads.stream()
            .flatMap(each -> figures.of(each).stream())
            .map(Figure::setting)
            .distinct()
            .collect(joining("; and with "));
    text.append("\nMeasured with ").append(settings).append(".\n\n");
    text.append("![Time per row of Arrowsmith and its peers](performance.svg)\n\n");
    targets();
    text.append("\n## All figures\n\n");
    text.append(
        "The last column divides each figure by that of the first row, so a peer **below 1** beats it.\n");
    workloads.forEach(this::figures);
    return text.append('\n').toString();
  }

  private void targets() {
    List<Figures.Verdict> all =
        workloads.stream().flatMap(each -> figures.verdicts(each).stream()).toList();
    long met = all.stream().filter(Figures.Verdict::isMet).count();
    text.append(
        "## Targets\n\n%d of %d are met. Misses come first.\n\n".formatted(met, all.size()));
    row("Work", "Target", "Measured", "Result");
    row("---", "---", "---:", "---");
    for (boolean isMet : List.of(false, true)) {
      for (Workload workload : workloads) {
        for (Figures.Verdict verdict : figures.verdicts(workload)) {
          if (verdict.isMet() == isMet) {
            row(
                workload.title(),
                verdict.target().toString(),
                verdict.measured(),
                isMet ? "met" : "**missed**");
          }
        }
      }
    }
  }

  private void figures(Workload workload) {
    text.append("\n### ").append(workload.title()).append("\n\n");
    row("`./benchmark " + workload.name() + "`", workload.unit(), "Range", "Runs", "Ratio");
    row("---", "---:", "---:", "---:", "---:");
    double first = figures.of(workload).get(0).median();
    for (Figure figure : figures.of(workload)) {
      Contender contender = workload.contender(figure.contender());
      String ratio = String.format(Locale.ROOT, "%.2f", figure.median() / first);
      boolean beatsUs = !contender.isOurs() && contender.isCompared() && figure.median() < first;
      row(
          contender.label(),
          Figure.text(figure.median()),
          figure.samples().size() > 1 ? figure.range() : "",
          String.valueOf(figure.samples().size()),
          beatsUs ? "**" + ratio + "**" : ratio);
    }
  }

  private void row(String... cells) {
    text.append(
        Stream.of(cells)
            .map(cell -> cell.replace("|", "\\|"))
            .collect(joining(" | ", "| ", " |\n")));
  }
}
