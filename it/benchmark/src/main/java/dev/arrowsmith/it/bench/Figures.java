package dev.arrowsmith.it.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrowsmith.it.bench.model.Target;
import dev.arrowsmith.it.bench.model.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The latest figure of each contender, from one run or several. */
final class Figures {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, Figure> latest = new TreeMap<>();

  /** Reads a figure per line. A missing file has none. */
  static Figures read(Path file) throws IOException {
    Figures figures = new Figures();
    if (Files.exists(file)) {
      for (String line : Files.readAllLines(file)) {
        figures.add(JSON.readValue(line, Figure.class));
      }
    }
    return figures;
  }

  void write(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Figure figure : latest.values()) {
      lines.add(JSON.writeValueAsString(figure));
    }
    Files.write(file, lines);
  }

  void add(Figure figure) {
    latest.put(figure.workload() + "/" + figure.contender(), figure);
  }

  Optional<Figure> of(Workload workload, String contender) {
    return Optional.ofNullable(latest.get(workload.name() + "/" + contender));
  }

  /** The figures that the workload has, in the order of its contenders. */
  List<Figure> of(Workload workload) {
    return workload.contenders().stream()
        .flatMap(contender -> of(workload, contender.name()).stream())
        .toList();
  }

  /** How each target fared whose contenders were all measured. */
  List<Verdict> verdicts(Workload workload) {
    List<Verdict> verdicts = new ArrayList<>();
    for (Target target : workload.targets()) {
      List<Figure> used =
          target.contenders().stream().flatMap(name -> of(workload, name).stream()).toList();
      if (used.size() == target.contenders().size()) {
        double ratio = target.ratio(name -> of(workload, name).orElseThrow().median());
        boolean sameRun = used.stream().map(Figure::run).distinct().count() == 1;
        verdicts.add(new Verdict(target, ratio, sameRun));
      }
    }
    return verdicts;
  }

  /** A target and the ratio that was measured for it. */
  record Verdict(Target target, double ratio, boolean sameRun) {
    boolean isMet() {
      return target.isMetBy(ratio);
    }

    String measured() {
      String format = target.baselines().isEmpty() ? "%.2f" : "%.2f×";
      return (Double.isFinite(ratio) ? String.format(Locale.ROOT, format, ratio) : "unbounded")
          + (sameRun ? "" : " (separate runs)");
    }
  }
}
