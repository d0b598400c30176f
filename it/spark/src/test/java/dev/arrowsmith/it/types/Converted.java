package dev.arrowsmith.it.types;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlConverters;
import dev.arrowsmith.SqlType;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Functions on classes that have converters. */
@SqlConverters({Converted.Money.class, Converted.Others.class})
final class Converted {
  static final AtomicInteger OPENED = new AtomicInteger();

  /** Mutable, and without equals. */
  static class Money {
    long cents;

    static Money fromSql(BigDecimal amount) {
      Money money = new Money();
      money.cents = amount.movePointRight(2).longValueExact();
      return money;
    }

    @SqlType("decimal(12,2)")
    static BigDecimal toSql(Money money) {
      return money.cents == 0 ? null : BigDecimal.valueOf(money.cents, 2);
    }
  }

  static final class Refund extends Money {}

  record Line(Money price, Optional<URI> link) {}

  /** A table's row that is converted as a whole, through another converter. */
  static final class Sale {
    long cents;
  }

  record Ticket(int number) {}

  record Dice(int eyes) {}

  record Tainted(boolean flag) {}

  record Handle(short number) {}

  static final class Environment {
    static final String HOME = System.getenv("HOME");

    static boolean same(boolean flag) {
      return flag;
    }
  }

  static final class Others {
    private static int issued;

    static URI fromSql(String text) throws URISyntaxException {
      return text.isEmpty() ? null : new URI(text);
    }

    static String toSql(URI link) {
      return link.toString();
    }

    static Duration fromSql(long millis) {
      return Duration.ofMillis(millis);
    }

    static long toSql(Duration time) {
      return time.toMillis();
    }

    static <T> Deque<T> fromSql(List<T> items) {
      return new ArrayDeque<>(items);
    }

    static Sale fromSql(Line line) {
      Sale sale = new Sale();
      sale.cents = line.price().cents;
      return sale;
    }

    static Line toSql(Sale sale) {
      Money price = new Money();
      price.cents = sale.cents;
      return new Line(price, Optional.empty());
    }

    static Ticket fromSql(int step) {
      issued += step;
      return new Ticket(issued);
    }

    static double toSql(Dice dice) {
      return dice.eyes() * Math.random();
    }

    static Tainted fromSql(boolean flag) {
      return new Tainted(Environment.same(flag));
    }

    static Handle fromSql(short number) {
      OPENED.incrementAndGet();
      return new Handle(number);
    }
  }

  private Converted() {}

  @ArrowUdf
  static Refund refundOf(Money... prices) {
    Refund refund = new Refund();
    for (Money price : prices) {
      refund.cents -= price.cents;
    }
    return refund;
  }

  @ArrowUdf
  static Map<URI, List<Line>> linesByLink(Deque<Line> lines) {
    Map<URI, List<Line>> found = new LinkedHashMap<>();
    lines.forEach(line -> line.link().ifPresent(link -> found.put(link, List.of(line))));
    return found;
  }

  @ArrowUdf
  static <T extends Comparable<T>> Optional<T> greatestOf(
      Deque<T> items, Optional<T> other, Set<T> skipped) {
    other.ifPresent(items::add);
    return items.stream().filter(item -> !skipped.contains(item)).max(T::compareTo);
  }

  @ArrowUdf
  static String hostOf(URI link) {
    return String.valueOf(link);
  }

  @ArrowUdf
  static Duration doubledTime(Duration time) {
    return time.multipliedBy(2);
  }

  @ArrowUdf
  static Map<Sale, Integer> twoSales(long cents) {
    Map<Sale, Integer> sales = new LinkedHashMap<>();
    for (int i = 0; i < 2; i++) {
      Sale sale = new Sale();
      sale.cents = cents;
      sales.put(sale, i);
    }
    return sales;
  }

  @ArrowUdf
  static long runningCents(long cents, @Const Money total) {
    total.cents += cents;
    return total.cents;
  }

  @ArrowUdf
  static int ticketNumber(List<Ticket> tickets) {
    return tickets.get(0).number();
  }

  @ArrowUdf
  static Dice throwDice(int eyes) {
    return new Dice(eyes);
  }

  @ArrowUdf
  static boolean taintedFlag(Tainted tainted) {
    return tainted.flag();
  }

  @ArrowUdf
  static long withHandle(long value, @Const(shared = true) Handle handle) {
    return value + handle.number();
  }

  @ArrowUdaf
  static Money dearest(Money[] prices) {
    return Stream.of(prices).reduce((a, b) -> a.cents > b.cents ? a : b).orElse(null);
  }

  @ArrowUdaf
  static final class TotalMoney {
    long cents;

    void add(Money price) {
      cents += price.cents;
    }

    void merge(TotalMoney other) {
      cents += other.cents;
    }

    Money result() {
      Money total = new Money();
      total.cents = cents;
      return total;
    }
  }

  @ArrowUdtf
  static void raiseSales(
      @Key Duration key, @InputTable Iterator<Sale> sales, Money extra, Consumer<Sale> out) {
    sales.forEachRemaining(
        sale -> {
          sale.cents += extra.cents + key.toMillis();
          out.accept(sale);
        });
  }
}
