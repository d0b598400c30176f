package dev.arrowsmith.spark.internal.purity;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Functions whose own code draws random numbers. */
final class VolatileSamples {
  private static final Random SEEDED_ONCE = new Random(1);
  private static final ThreadLocal<Random> PER_THREAD = ThreadLocal.withInitial(Random::new);
  private static int calls;

  private final Random generator = new Random(1);

  @Because("Random.nextInt()")
  public int instanceField() {
    return generator.nextInt();
  }

  @Because("Math.random()")
  public static double math() {
    return Math.random();
  }

  @Because("UUID.randomUUID()")
  public static String uuid() {
    return UUID.randomUUID().toString();
  }

  @Because("new Random()")
  public static int unseeded() {
    return new Random().nextInt();
  }

  @Because("new SecureRandom()")
  public static int secure() {
    return new SecureRandom().nextInt();
  }

  @Because("ThreadLocalRandom")
  public static int threadLocal() {
    return ThreadLocalRandom.current().nextInt();
  }

  @Because("Random.nextInt()")
  public static int perThread() {
    return PER_THREAD.get().nextInt();
  }

  @Because("Random.nextLong()")
  public static long sharedSeed() {
    return new Random(SEEDED_ONCE.nextLong()).nextInt();
  }

  @Because("VolatileSamples.draw")
  public static int inHelper() {
    return draw(SEEDED_ONCE);
  }

  private static int draw(Random from) {
    return from.nextInt();
  }

  @Because("Collections.shuffle")
  public static List<String> shuffle(List<String> all) {
    Collections.shuffle(all);
    return all;
  }

  @Because("Math.random()")
  public static double byReference() {
    return Stream.generate(Math::random).findFirst().get();
  }

  @Because("Math.random()")
  public static double afterAnObstacle() {
    return calls++ + math();
  }
}
