package dev.arrowsmith.spark.internal.purity;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.apache.xbean.asm9.Opcodes;

/** Recognizes draws of random numbers. It only tells volatile from unproven, never from pure. */
final class Randomness {
  private static final Pattern DRAW = Pattern.compile("next.*|ints|longs|doubles|generateSeed");

  private Randomness() {}

  static void note(Call call, Trail trail, Findings findings) {
    String finding = "draws random numbers with " + call.describe();
    boolean onGenerator = RandomGenerator.class.isAssignableFrom(call.owner());
    if (call.is(Math.class, "random")
        || call.is(StrictMath.class, "random")
        || call.is(UUID.class, "randomUUID")
        || call.is(ThreadLocalRandom.class, "current")
        || (call.is(Collections.class, "shuffle") && call.operands().size() == 1)) {
      findings.draws(finding, trail);
    } else if (onGenerator && call.isConstructor()) {
      if (call.takes(long.class)) {
        findings.seedsGenerator();
      } else if (ClassFiles.isPlatform(call.owner())) {
        findings.draws(finding, trail);
      }
    } else if (onGenerator && !call.isStatic() && DRAW.matcher(call.name()).matches()) {
      noteDraw(call.operands().get(0), finding, trail, findings);
    } else if (call.is(Collections.class, "shuffle")
        || (call.is(BigInteger.class, "<init>", "probablePrime") && call.takes(Random.class))) {
      noteDraw(call.lastOperand(), finding, trail, findings);
    }
  }

  private static void noteDraw(Operand generator, String finding, Trail trail, Findings findings) {
    if (generator.alwaysComesFrom(source -> source.getOpcode() == Opcodes.GETSTATIC)) {
      findings.draws(finding, trail);
    } else {
      findings.mayDraw(finding, trail);
    }
  }
}
