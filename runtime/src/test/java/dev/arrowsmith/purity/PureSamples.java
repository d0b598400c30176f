package dev.arrowsmith.purity;

import dev.arrowsmith.Const;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ordinary functions. Every public method must be provable, in spite of the impure neighbors. */
final class PureSamples {
  static final AtomicLong CALLS = new AtomicLong(System.nanoTime());
  static final Pattern EMAIL = Pattern.compile("[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+\\.[A-Za-z]{2,}");
  static final Random GENERATOR = new Random();
  static final Set<String> STOP_WORDS = Set.of("a", "the", "of");
  static final List<String> UNITS = List.of("B", "KiB", "MiB");
  static final Comparator<String> BY_LENGTH = Comparator.comparingInt(String::length).reversed();
  static final Predicate<String> DIGITS = Pattern.compile("\\d+").asMatchPredicate();
  static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH");
  static final Point ORIGIN = new Point(0, 0);
  private static final int[] WEIGHTS = {3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8};
  private static final double[][] GRID = {{1, 2}, {3, 4}};
  private static final Map<String, Color> BY_CODE = new HashMap<>();
  private static final Map<String, List<String>> SYNONYMS =
      Map.of("a", List.of("b"), "c", List.of());
  private static final long[] SQUARES = squares();
  static final int LOW;
  static final int HIGH;

  static {
    for (Color color : Color.values()) {
      BY_CODE.put(color.code, color);
    }
    int middle = WEIGHTS.length / 2;
    LOW = middle - 1;
    HIGH = middle + 1;
  }

  enum Color {
    RED("r"),
    GREEN("g") {
      @Override
      int rank() {
        return 2;
      }
    };

    final String code;

    Color(String code) {
      this.code = code;
    }

    int rank() {
      return 1;
    }
  }

  record Point(double x, double y) {
    Point {
      if (Double.isNaN(x)) {
        throw new IllegalArgumentException("x is " + x);
      }
    }
  }

  record Labelled(String label, List<Point> points, Color color) {}

  interface Shape {
    double area();

    default double twice() {
      return 2 * area();
    }
  }

  record Square(double side) implements Shape {
    @Override
    public double area() {
      return side * side;
    }
  }

  /** No sample builds one, so its method cannot run. */
  record Cloud() implements Shape {
    @Override
    public double area() {
      return System.nanoTime();
    }
  }

  static final class Tally {
    int count;
  }

  private final Pattern spaces = Pattern.compile("\\s+");

  public String squeeze(String text) {
    return spaces.matcher(text).replaceAll(" ");
  }

  public static boolean isEmail(String s) {
    return EMAIL.matcher(s).matches();
  }

  public static Double safeSqrt(double x) {
    return x < 0 ? null : Math.sqrt(x);
  }

  public static long mix(long a, int b, float c, double d) {
    long[] state = {a};
    state[0] ^= (a << b) >>> 3 | -a;
    return state[0]++ + (long) (c % d) + (byte) b + (c > 1 ? 1L : 0L);
  }

  public static String titleCase(String s) {
    StringBuilder out = new StringBuilder();
    boolean afterLetter = false;
    for (int c : s.strip().codePoints().toArray()) {
      out.appendCodePoint(afterLetter ? Character.toLowerCase(c) : Character.toUpperCase(c));
      afterLetter = Character.isLetter(c);
    }
    return out.toString();
  }

  public static String normalizeName(String s) {
    return Arrays.stream(s.trim().split("\\s+"))
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
        .collect(Collectors.joining(" "));
  }

  public static boolean validateInn(String inn) {
    return inn.chars().allMatch(Character::isDigit)
        && inn.charAt(9) - '0' == checkDigit(inn, 9L, WEIGHTS);
  }

  private static int checkDigit(String inn, long count, int[] weights) {
    return IntStream.range(0, (int) count)
            .map(i -> (inn.charAt(i) - '0') * weights[weights.length - (int) count + i])
            .sum()
        % 11
        % 10;
  }

  public static List<String> splitClean(String s) {
    if (s == null) {
      return List.of();
    }
    return Arrays.stream(s.split(","))
        .map(piece -> piece.trim().toLowerCase(Locale.ROOT))
        .filter(piece -> !piece.isEmpty())
        .toList();
  }

  public static String lookupValue(Map<String, String> m, String k) {
    return m == null || k == null ? "unknown" : m.getOrDefault(k, "unknown");
  }

  public static long countStopWords(List<String> words) {
    return words.stream().filter(STOP_WORDS::contains).count();
  }

  public static List<String> units() {
    return UNITS;
  }

  public static Map<String, String> singleEntry(String key) {
    return key.isEmpty() ? Map.of() : Map.of(key, key);
  }

  public static int[] copyOfTable() {
    return WEIGHTS.clone();
  }

  public static double nestedTable(int column) {
    double sum = 0;
    for (double[] row : GRID) {
      sum += row[column];
    }
    return sum;
  }

  public static String nestedMap(String key) {
    return SYNONYMS.get(key).get(0);
  }

  public static Color filledTable(String code) {
    return BY_CODE.get(code);
  }

  public static long computedTable(int i) {
    return SQUARES[i] + LOW + HIGH;
  }

  private static long[] squares() {
    long[] squares = new long[16];
    Arrays.setAll(squares, i -> (long) i * i);
    return squares;
  }

  public static List<String> sortsItsArgument(List<String> words) {
    words.sort(BY_LENGTH);
    words.removeIf(DIGITS);
    return words;
  }

  public static Map<String, Integer> wordCounts(String text) {
    Map<String, Integer> counts = new HashMap<>();
    for (String word : text.split(" ")) {
      counts.merge(word, 1, Integer::sum);
    }
    return counts;
  }

  public static Map<String, Long> grouped(List<String> words) {
    return words.stream()
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }

  public static int distinctColors(List<Color> colors) {
    return new HashSet<>(colors).size();
  }

  public static BigDecimal withTax(BigDecimal net) {
    return net.multiply(new BigDecimal("1.2"))
        .add(BigDecimal.ONE)
        .setScale(2, RoundingMode.HALF_UP);
  }

  public static String localDay(Instant at, @Const ZoneId zone) {
    return DAY.format(at.atZone(zone)) + at.atZone(ZoneOffset.UTC).getDayOfWeek();
  }

  public static long age(LocalDate born, LocalDate on) {
    return ChronoUnit.YEARS.between(born, on);
  }

  public static boolean matches(String text, @Const Pattern pattern) {
    return pattern.matcher(text).find();
  }

  public static double weighted(double x, @Const double[] weights) {
    return x * weights[0];
  }

  public static String switches(Color color, String name) {
    int rank =
        switch (color) {
          case RED -> color.rank();
          case GREEN -> Color.valueOf(name).ordinal();
        };
    return switch (name) {
      case "a" -> color.name() + rank;
      default -> color == Color.RED ? color.code : "" + color;
    };
  }

  public static Labelled records(Labelled in) {
    return new Labelled(
        in.label() + ORIGIN + Objects.hash(in.label(), ORIGIN), in.points(), in.color());
  }

  public static double dispatch(double side) {
    Shape shape = side > 1 ? new Square(side) : () -> 0;
    return shape.twice();
  }

  public static int localObject(String s) {
    Tally tally = new Tally();
    s.chars().forEach(c -> tally.count++);
    return tally.count;
  }

  public static int recursion(int n) {
    return n < 2 ? n : recursion(n - 1) + recursion(n - 2);
  }

  public static Long tryParse(String s) {
    try {
      return Long.parseLong(s);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public static String formats(String s, double x) {
    return String.format(Locale.ROOT, "%s %.2f", s, x) + "%02x%%".formatted(s.length());
  }

  public static String sha256(String s) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(s.getBytes(StandardCharsets.UTF_8)));
  }

  public static String stripAccents(String s) {
    return Normalizer.normalize(s, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
  }

  public static List<String> seededShuffle(List<String> items, long seed) {
    Random generator = new Random(seed);
    Collections.shuffle(items, generator);
    return items.subList(0, draw(generator));
  }

  private static int draw(Random generator) {
    return generator.nextInt(2);
  }

  public static String library(String s) {
    return org.apache.commons.lang3.StringUtils.reverse(s);
  }

  record Rate(double value) {
    static Rate parse(String text) {
      return new Rate(Double.parseDouble(text));
    }

    static Rate configured(String name) {
      return parse(System.getProperty(name));
    }
  }

  record DatePattern(DateTimeFormatter formatter) {
    DatePattern(String pattern) {
      this(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
    }
  }

  public static double constantStruct(double x, @Const Rate rate) {
    return x * rate.value();
  }

  public static double constantFromAPureFactory(double x, @Const(factory = "parse") Rate rate) {
    return x * rate.value();
  }

  public static String formatterWithALocale(LocalDate day, @Const DatePattern pattern) {
    return pattern.formatter().format(day);
  }

  public static int finallyThatRethrows(String s) {
    StringBuilder text = new StringBuilder(s);
    try {
      return Integer.parseInt(text.toString());
    } finally {
      text.setLength(0);
    }
  }

  public static Map<Integer, List<String>> listsAsValues(List<String> words) {
    return words.stream().collect(Collectors.groupingBy(String::length));
  }

  public static Map<String, BigDecimal> decimalsAsValues(List<String> amounts) {
    Map<String, BigDecimal> parsed = new HashMap<>();
    amounts.forEach(amount -> parsed.put(amount, new BigDecimal(amount)));
    return parsed;
  }

  public static Map<String, Long> mergedMaps(Map<String, Long> a, Map<String, Long> b) {
    Map<String, Long> merged = new HashMap<>(a);
    for (Map.Entry<String, Long> entry : b.entrySet()) {
      merged.merge(entry.getKey(), entry.getValue(), Long::sum);
    }
    return merged;
  }

  public static int distinctLists(List<List<String>> lists) {
    return new HashSet<>(lists).size();
  }
}
