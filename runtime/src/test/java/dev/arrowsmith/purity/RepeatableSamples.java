package dev.arrowsmith.purity;

import com.codahale.metrics.Timer;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.random.RandomGeneratorFactory;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.random.JDKRandomGenerator;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Functions that draw, and cannot be proved pure, but give equal results for equal arguments. */
final class RepeatableSamples {
  private static final Logger LOG = LoggerFactory.getLogger(RepeatableSamples.class);
  private static final Random SHARED = new Random();
  private static final ThreadLocal<Random> PER_THREAD = ThreadLocal.withInitial(Random::new);
  private static final AtomicLong LOGGED = new AtomicLong();
  private static final Timer TIMER = new Timer();
  private static final Cache<String, String> CACHE =
      CacheBuilder.newBuilder().recordStats().build();
  private static final String SALT = UUID.randomUUID().toString();
  private static final Supplier<String> DRAWS = () -> UUID.randomUUID().toString();
  private static final Supplier<String> READS = () -> SALT;

  static final class Noise {
    final Random random;

    Noise(long seed) {
      random = new Random(seed);
    }
  }

  private final Random generator = new Random();
  private final NormalDistribution normal = new NormalDistribution();
  private Noise noise = new Noise(0);

  public int seedsAField(long id) {
    generator.setSeed(id);
    return generator.nextInt();
  }

  public static int seedsAConstant(long id) {
    synchronized (SHARED) {
      SHARED.setSeed(id);
      return SHARED.nextInt();
    }
  }

  public static int seedsALocal(long id) {
    Random random = new Random();
    random.setSeed(id);
    return random.nextInt();
  }

  public static int seedsInAHelper(String key) {
    return key.isEmpty() ? 0 : seeded(key).nextInt();
  }

  private static Random seeded(String key) {
    PER_THREAD.get().setSeed(key.hashCode());
    return PER_THREAD.get();
  }

  public int seedsOnBothPaths(long id) {
    if (id < 0) {
      generator.setSeed(-id);
    } else {
      generator.setSeed(id);
    }
    return generator.nextInt();
  }

  public int replacesAHelper(long id) {
    noise = new Noise(id);
    return noise.random.nextInt();
  }

  public static int seededSubclass(int id) {
    return new JDKRandomGenerator(id).nextInt();
  }

  public static int seededByFactory(long id) {
    return RandomGeneratorFactory.of("Random").create(id).nextInt();
  }

  public static double seededDistribution(long id) {
    return new NormalDistribution(new MersenneTwister(id), 0, 1).sample();
  }

  public double reseededDistribution(long id) {
    normal.reseedRandomGenerator(id);
    return normal.sample();
  }

  public static double libraryWithADefaultGenerator(int id) {
    return new RandomDataGenerator(new JDKRandomGenerator(id)).nextGaussian(0, 1);
  }

  public static String seededText(long id) {
    return RandomStringUtils.random(8, 0, 0, true, true, null, new Random(id));
  }

  public static long logsASample(long id) {
    if (ThreadLocalRandom.current().nextInt(1000) == 0) {
      String message = "row " + id + " is sample " + LOGGED.incrementAndGet();
      LOG.info(message);
    }
    return id + 1;
  }

  public static List<String> printsASample(List<String> all) {
    List<String> result = new ArrayList<>();
    for (String each : all) {
      result.add(each.trim());
      if (isSampled() && !each.isEmpty()) {
        System.err.printf("%s of %d%n", each, result.size());
      }
    }
    return result;
  }

  private static boolean isSampled() {
    return Math.random() < 0.001;
  }

  public long logsInAHelper(long id) {
    maybeLog(id);
    return id;
  }

  private void maybeLog(long id) {
    if (generator.nextDouble() > 0.001) {
      return;
    }
    LOG.info("row {}", id);
  }

  public static long returnsEarlyUnlessItLogs(long id) {
    long result = id + 1;
    if (!isSampled()) {
      return result;
    }
    LOG.info("row {}", id);
    return result;
  }

  public static long logsADraw(long id) {
    LOG.debug("request {} for {}", UUID.randomUUID(), id);
    return id;
  }

  public static long waitsAtRandom(long id) throws InterruptedException {
    Thread.sleep(SHARED.nextInt(10));
    return id;
  }

  public static long timed(long id) throws Exception {
    return TIMER.time(() -> id + 1);
  }

  public static String cached(String key) throws Exception {
    return CACHE.get(key, key::trim);
  }

  public static String logsTextAndReturnsIt(String text) {
    StringBuilder result = new StringBuilder(text);
    if (isSampled()) {
      System.out.println(result);
      Thread.dumpStack();
    }
    return result.reverse().toString();
  }

  public static String lambdaBesideOneThatDraws() {
    return READS.get();
  }
}
