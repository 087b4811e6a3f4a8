import java.io.BufferedReader;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random arguments. The same seed gives the same ones, so that one set can be used up to see what the other holds. */
final class Samples {
    /** An object of the program's, which counts the times that the JDK runs its code. */
    record Spy(int key) implements Comparable<Spy> {
        static int calls;

        @Override
        public boolean equals(Object other) {
            calls++;
            return other instanceof Spy spy && spy.key == key;
        }

        @Override
        public int hashCode() {
            calls++;
            return key;
        }

        @Override
        public int compareTo(Spy other) {
            calls++;
            return Integer.compare(key, other.key);
        }

        @Override
        public String toString() {
            calls++;
            return "spy";
        }
    }

    /** A text of the program's. */
    record SpyText(String text) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return text.subSequence(from, to);
        }

        @Override
        public String toString() {
            Spy.calls++;
            return text;
        }
    }

    /** With a sharp s, a dotted I, a combining dot and a surrogate pair, which change length with their case. */
    private static final String[] LETTERS = {
        "a", "a", "b", "I", " ", "1", ".", "\u00df", "\u0130", "\u0307", "\ud801\udc00", "\uffff"
    };

    private static final long[] EXTREMES = {
        Integer.MIN_VALUE,
        Integer.MIN_VALUE + 1,
        Integer.MAX_VALUE - 1,
        Integer.MAX_VALUE,
        Long.MIN_VALUE,
        Long.MAX_VALUE
    };

    private final Random random;

    /** As for the size of something to allocate. */
    private final boolean keepsNumbersSmall;

    Samples(long seed, boolean keepsNumbersSmall) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.keepsNumbersSmall = keepsNumbersSmall;
    }

    Object argument(Class<?> type) {
        if (!type.isPrimitive() && random.nextInt(12) == 0) {
            return null;
        }
        return type == CharSequence.class && random.nextBoolean() ? new SpyText(text()) : of(type);
    }

    Object of(Class<?> type) {
        if (type.isArray()) {
            int length = random.nextInt(6);
            Object array = Array.newInstance(type.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, of(type.getComponentType()));
            }
            return array;
        }
        return switch (type.getSimpleName()) {
            case "boolean", "Boolean" -> random.nextBoolean();
            case "byte", "Byte" -> (byte) number();
            case "short", "Short" -> (short) number();
            case "char", "Character" -> (char) number();
            case "int", "Integer" -> (int) number();
            case "long", "Long" -> number();
            case "String" -> text();
            case "StringBuilder" -> new StringBuilder(text());
            case "CharSequence" -> oneOf(
                    text(), new StringBuilder(text()), new StringBuffer(text()), CharBuffer.wrap(text()));
            case "Locale" -> oneOf(Locale.ROOT, Locale.forLanguageTag("tr"), Locale.forLanguageTag("lt"));
            case "Object" -> spy();
            case "Optional" -> oneOf(Optional.empty(), Optional.of(spy()));
            case "OptionalInt" -> oneOf(OptionalInt.empty(), OptionalInt.of((int) number()));
            case "Entry" -> Map.entry(spy(), spy());
            case "BufferedReader" -> new BufferedReader(new StringReader(text()));
            case "Predicate" -> (Predicate<Object>) each -> each.hashCode() > 0;
            case "Function" -> (Function<Object, Object>) Object::toString;
            case "ToIntFunction" -> (ToIntFunction<Object>) Object::hashCode;
            case "Comparator" -> Comparator.naturalOrder();
            case "Random" -> new Random(random.nextLong());
            case "Stream" -> stream();
            case "IntStream" -> stream().mapToInt(Object::hashCode);
            case "Iterator" -> random.nextInt(4) == 0 ? stream().iterator() : collectionIterator();
            case "Map" -> map();
            case "NavigableMap", "SortedMap" -> new TreeMap<>(map());
            default -> collection(type);
        };
    }

    Iterator<?> collectionIterator() {
        return collection(Collection.class).iterator();
    }

    private Object oneOf(Object... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private long number() {
        return switch (random.nextInt(keepsNumbersSmall ? 8 : 10)) {
            case 8 -> EXTREMES[random.nextInt(EXTREMES.length)];
            case 9 -> random.nextLong() >> random.nextInt(Long.SIZE);
            case 7 -> -1 - random.nextInt(2);
            case 6, 5 -> random.nextInt(2);
            default -> random.nextInt(7);
        };
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(3) == 0 ? random.nextInt(2) : random.nextInt(8); left > 0; left--) {
            text.append(LETTERS[random.nextInt(LETTERS.length)]);
        }
        return text.toString();
    }

    private Spy spy() {
        return new Spy(random.nextInt(9) - 4);
    }

    private List<Spy> spies() {
        return IntStream.range(0, random.nextInt(6)).mapToObj(unused -> spy()).toList();
    }

    private Stream<Spy> stream() {
        return spies().stream().filter(spy -> spy.hashCode() != 0);
    }

    private Map<Spy, Spy> map() {
        List<Map<Spy, Spy>> maps =
                List.of(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>(), new ConcurrentHashMap<>());
        Map<Spy, Spy> map = maps.get(random.nextInt(maps.size()));
        spies().forEach(key -> map.put(key, key));
        return map;
    }

    private Collection<?> collection(Class<?> type) {
        List<Spy> spies = spies();
        List<Collection<?>> all = new ArrayList<>(List.of(
                new ArrayList<>(spies),
                new LinkedList<>(spies),
                new Vector<>(spies),
                spies.stream().collect(Collectors.toCollection(Stack::new)),
                new CopyOnWriteArrayList<>(spies),
                new ArrayList<>(spies).subList(0, spies.size() / 2),
                Collections.synchronizedList(new ArrayList<>(spies)),
                List.copyOf(spies),
                new ArrayDeque<>(spies),
                new ConcurrentLinkedDeque<>(spies),
                new PriorityQueue<>(spies),
                new HashSet<>(spies),
                new LinkedHashSet<>(spies),
                new TreeSet<>(spies),
                map().keySet(),
                map().values()));
        all.removeIf(each -> !type.isInstance(each));
        if (all.isEmpty()) {
            throw new IllegalArgumentException("the test has no samples of " + type.getName());
        }
        return all.get(random.nextInt(all.size()));
    }
}
