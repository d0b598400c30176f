package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.ValueTypes;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The platform methods that touch nothing but their receiver and arguments, and hand out no shared
 * mutable object. {@link Defaults} and {@link InvocationRules} add the conditions that depend on
 * arguments.
 */
final class JdkMethods {
  /**
   * An entry is a package, classes in it, and after the colon their pure methods. A star stands for
   * all methods but those in {@link #NEVER} and those listed with a minus.
   */
  private static final String TABLE =
      """
      java.lang Object: <init> equals getClass clone;
      java.lang Record: <init> equals;
      java.lang Enum: <init> name ordinal compareTo equals valueOf getDeclaringClass;
      java.lang String: * -intern;
      java.lang StringBuilder StringBuffer CharSequence Comparable Iterable Number Runnable: *;
      java.lang Character Byte Short Float Double: *;
      java.lang Character$UnicodeScript: of;
      java.lang Boolean Integer Long: * -getBoolean -getInteger -getLong;
      java.lang Math StrictMath: * -random;
      java.lang System: arraycopy;
      java.math BigDecimal MathContext RoundingMode: *;
      java.math BigInteger: * -isProbablePrime -nextProbablePrime -probablePrime -parallelMultiply;
      java.nio ByteBuffer: wrap allocate array get getShort getInt getLong getFloat getDouble
        put putShort putInt putLong putFloat putDouble order position limit remaining hasRemaining
        flip rewind;
      java.nio.charset Charset: forName name equals;
      java.net URLEncoder URLDecoder: encode decode;
      java.security MessageDigest: getInstance update digest reset isEqual;
      java.text Normalizer: *;
      java.time LocalDate LocalTime LocalDateTime Instant ZonedDateTime OffsetDateTime OffsetTime
        Year YearMonth MonthDay DayOfWeek Month Duration Period: * -getUnits;
      java.time ZoneId ZoneOffset: * -systemDefault -getAvailableZoneIds;
      java.time.chrono ChronoLocalDate ChronoLocalDateTime ChronoZonedDateTime: *;
      java.time.format DateTimeFormatter: ofPattern format parse parseBest withZone withLocale
        withResolverStyle;
      java.time.temporal Temporal TemporalAccessor TemporalAdjusters TemporalField TemporalUnit
        ChronoField ChronoUnit: *;
      java.util Collection List Set Map Map$Entry Queue Deque Iterator ListIterator SortedMap
        SortedSet NavigableMap NavigableSet ArrayList LinkedList ArrayDeque PriorityQueue
        LinkedHashMap LinkedHashSet TreeMap TreeSet EnumMap EnumSet BitSet
        AbstractMap$SimpleEntry AbstractMap$SimpleImmutableEntry PrimitiveIterator$OfInt: *;
      java.util HashMap HashSet: * -newHashMap -newHashSet -clone;
      java.util Optional OptionalInt OptionalLong OptionalDouble Comparator StringJoiner
        StringTokenizer HexFormat Base64 Base64$Encoder Base64$Decoder IntSummaryStatistics
        LongSummaryStatistics DoubleSummaryStatistics Random SplittableRandom: *;
      java.util Objects: * -toIdentityString;
      java.util Arrays: asList binarySearch compare copyOf copyOfRange deepEquals equals fill
        hashCode mismatch setAll sort stream toString;
      java.util Collections: addAll binarySearch disjoint emptyList emptyMap emptySet fill frequency
        max min nCopies reverse reverseOrder rotate shuffle singleton singletonList singletonMap
        sort swap unmodifiableCollection unmodifiableList unmodifiableMap unmodifiableSet;
      java.util Locale: <init> of forLanguageTag getLanguage getCountry toLanguageTag equals;
      java.util UUID: <init> fromString nameUUIDFromBytes getMostSignificantBits
        getLeastSignificantBits version variant compareTo equals;
      java.util.concurrent TimeUnit: convert toNanos toMicros toMillis toSeconds toMinutes toHours
        toDays;
      java.util.concurrent.atomic AtomicInteger AtomicLong AtomicBoolean: <init> get set
        incrementAndGet getAndIncrement addAndGet getAndAdd;
      java.util.regex Pattern Matcher MatchResult: * -namedGroups;
      java.util.stream Stream IntStream LongStream DoubleStream: * -gather;
      java.util.stream Collectors: averagingDouble averagingInt averagingLong collectingAndThen
        counting filtering flatMapping groupingBy joining mapping maxBy minBy partitioningBy
        reducing summingDouble summingInt summingLong toCollection toList toMap toSet
        toUnmodifiableList;
      java.util.zip CRC32 CRC32C Adler32: <init> update getValue reset
      """;

  private static final Set<String> NEVER =
      Set.of(
          "now",
          "parallel",
          "parallelStream",
          "wait",
          "notify",
          "notifyAll",
          "resolveConstantDesc");

  /** Overloads that differ from their namesakes: unseeded, reordered by reads, default charset. */
  private static final Set<String> IMPURE_OVERLOADS =
      Set.of(
          "java.util.Random.<init>()V",
          "java.util.SplittableRandom.<init>()V",
          "java.util.Collections.shuffle(Ljava/util/List;)V",
          "java.util.LinkedHashMap.<init>(IFZ)V",
          "java.net.URLEncoder.encode(Ljava/lang/String;)Ljava/lang/String;",
          "java.net.URLDecoder.decode(Ljava/lang/String;)Ljava/lang/String;");

  /** Classes whose constants are immutable whatever their declared type. */
  private static final Set<String> CONSTANT_HOLDERS =
      Set.of(
          "java.lang.String",
          "java.nio.ByteOrder",
          "java.nio.charset.StandardCharsets",
          "java.time.temporal.IsoFields");

  private static final Map<String, Set<String>> METHODS = parse();

  private JdkMethods() {}

  static boolean isPure(Class<?> owner, String name, String descriptor) {
    if (NEVER.contains(name)
        || IMPURE_OVERLOADS.contains(owner.getName() + "." + name + descriptor)) {
      return false;
    }
    if (ValueTypes.isUtf8View(owner) || owner.getPackageName().equals("java.util.function")) {
      return true;
    }
    // What an exception says and where it was thrown can differ, so it may be built but not read.
    if (Throwable.class.isAssignableFrom(owner)) {
      return name.equals("<init>") && owner.getName().startsWith("java.");
    }
    return lists(owner.isArray() ? Object.class : owner, name)
        || (owner.isEnum() && (name.equals("values") || lists(Enum.class, name)));
  }

  static boolean hasConstant(Field field) {
    String owner = field.getDeclaringClass().getName();
    return CONSTANT_HOLDERS.contains(owner)
        || (METHODS.containsKey(owner) && ValueTypes.isImmutable(field.getType()));
  }

  static Set<String> listedClasses() {
    return METHODS.keySet();
  }

  private static boolean lists(Class<?> owner, String name) {
    Set<String> listed = METHODS.getOrDefault(owner.getName(), Set.of());
    return listed.contains(name) || (listed.contains("*") && !listed.contains("-" + name));
  }

  private static Map<String, Set<String>> parse() {
    Map<String, Set<String>> methods = new HashMap<>();
    for (String entry : TABLE.split(";", -1)) {
      int colon = entry.indexOf(':');
      List<String> classes = words(entry.substring(0, colon));
      Set<String> names = Set.copyOf(words(entry.substring(colon + 1)));
      classes.stream().skip(1).forEach(name -> methods.put(classes.get(0) + "." + name, names));
    }
    return Map.copyOf(methods);
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }
}
