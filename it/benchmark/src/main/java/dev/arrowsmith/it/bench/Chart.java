package dev.arrowsmith.it.bench;

import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Workload;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** Draws a panel of bars for each charted workload, each panel on a linear scale of its own. */
final class Chart {
  private static final int PANEL_WIDTH = 450;
  private static final int LABEL_WIDTH = 165;
  private static final int LONGEST_BAR = 220;
  private static final int LINE = 18;

  private final StringBuilder shapes = new StringBuilder();

  private Chart() {}

  static String svg(List<Workload> workloads, Figures figures) {
    Chart chart = new Chart();
    chart.text(10, LINE, "", "Median nanoseconds per row for the whole query. Shorter is better.");
    int[] bottoms = {2 * LINE, 2 * LINE};
    for (Workload workload : workloads) {
      if (workload.isCharted()) {
        int column = bottoms[0] <= bottoms[1] ? 0 : 1;
        bottoms[column] =
            chart.panel(workload, figures.of(workload), column * PANEL_WIDTH, bottoms[column]);
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" font-family="sans-serif" font-size="12" fill="#1f2328">
        <rect width="100%%" height="100%%" fill="#ffffff"/>
        %3$s</svg>
        """
        .formatted(2 * PANEL_WIDTH, Math.max(bottoms[0], bottoms[1]), chart.shapes);
  }

  /** Returns where the panel ends. */
  private int panel(Workload workload, List<Figure> figures, int left, int top) {
    int y = top + LINE;
    text(left + 10, y, " font-weight=\"bold\"", workload.title().replace("`", ""));
    double longest = figures.stream().mapToDouble(Figure::median).max().orElseThrow();
    for (Figure figure : figures) {
      y += LINE;
      Contender contender = workload.contender(figure.contender());
      int length = (int) Math.ceil(LONGEST_BAR * figure.median() / longest);
      text(left + LABEL_WIDTH - 6, y, " text-anchor=\"end\"", contender.label());
      shapes.append(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"13\" fill=\"%s\"/>\n"
              .formatted(
                  left + LABEL_WIDTH, y - 11, length, contender.isOurs() ? "#0969da" : "#afb8c1"));
      text(left + LABEL_WIDTH + length + 5, y, "", Figure.text(figure.median()));
    }
    return y + LINE;
  }

  private void text(int x, int y, String attributes, String content) {
    shapes.append(
        "<text x=\"%d\" y=\"%d\"%s>%s</text>\n"
            .formatted(x, y, attributes, StringEscapeUtils.escapeXml10(content)));
  }
}
