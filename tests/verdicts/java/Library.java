/* The JDK's contracts. Each fact has a false twin. */
import java.util.*;

// program: lists
class Lists {
    private int visits;

    void visit() {
        visits++;
    }

    static void anOwnedListNeedsNoTrust(int n, Runnable task) {
        List<Integer> first = new ArrayList<>();
        List<Integer> second = new ArrayList<>();
        first.add(n);
        task.run();
        assert first.size() == 1 && second.isEmpty(); // proved
        first.get(0); // index proved
    }

    static void itsEndIsKnown(int n) {
        List<Integer> list = new ArrayList<>();
        list.add(n);
        list.get(1); // index refuted
    }

    static void aMethodWithNoRowChangesIt(String word) {
        List<String> list = new ArrayList<>();
        list.add("a");
        list.removeIf(word::equals);
        assert list.size() == 1; // unknown
    }

    static void aHandlerSeesItsChanges(Runnable task) {
        List<String> list = new ArrayList<>();
        try {
            list.add("a");
            task.run();
        } catch (RuntimeException failure) {
            assert list.isEmpty(); // unknown
        }
    }

    static void aLambdaMayHaveIt() {
        List<String> list = new ArrayList<>();
        Runnable task = () -> list.add("a");
        task.run();
        assert list.isEmpty(); // unknown
    }

    static void soMayAMethodReference() {
        List<String> list = new ArrayList<>();
        java.util.function.Consumer<String> sink = list::add;
        sink.accept("a");
        assert list.isEmpty(); // unknown
    }

    static void aViewChangesIt() {
        List<String> list = new ArrayList<>();
        list.add("a");
        list.subList(0, 1).clear();
        assert list.size() == 1; // not proved
    }

    static void aSharedListRestsOnOthers(List<String> list) {
        list.add("a");
        assert list.size() > 0; // conditional on no other thread
        for (int i = 0; i < list.size(); i++) {
            list.get(i); // index conditional on overrides
        }
    }

    static void sizesSaturate(List<String> list) {
        long before = list.size();
        list.add("a");
        assert list.size() == before + 1; // not proved
    }

    static void twoListsMayBeOne(List<String> first, List<String> second) {
        first.clear();
        second.add("a");
        assert first.isEmpty(); // unknown
    }

    static void aKeySetChangesItsMap(Map<String, String> map) {
        int before = map.size();
        Set<String> keys = map.keySet();
        assert keys.size() == before; // conditional
        keys.clear();
        assert map.size() == before; // not proved
    }

    void aSetCallsBack(Set<Object> set, Object key) {
        visits = 0;
        set.add(key);
        assert !set.isEmpty(); // conditional
        assert visits == 0; // conditional on equals, hashCode, compareTo and toString change nothing
    }

    static void aSetMayHaveItAlready(String word) {
        Set<String> set = new HashSet<>();
        set.add(word);
        set.add(word);
        assert set.size() == 2; // refuted
    }

    static void anUnknownCallFillsIt(List<String> words) {
        List<String> list = new LinkedList<>();
        list.addAll(words);
        list.get(0); // index unknown
    }
}

// program: iterators and optionals
class Iterators {
    private int visits;

    void visit() {
        visits++;
    }

    static void asked(Iterator<String> words) {
        while (words.hasNext()) {
            words.next(); // length conditional
        }
    }

    static void askedOnce(Iterator<String> words) {
        if (words.hasNext()) {
            words.next();
            words.next(); // length not proved
        }
    }

    static void theListMayShrink(List<String> list) {
        Iterator<String> words = list.iterator();
        if (words.hasNext()) {
            list.clear();
            words.next(); // length not proved
        }
    }

    void aStreamsIteratorCallsBack(Iterator<String> words) {
        visits = 0;
        words.hasNext();
        assert visits == 0; // unknown
    }

    static String present(Optional<String> word) {
        return word.isPresent() ? word.get() : ""; // length proved
    }

    static String absent(String word) {
        return Optional.ofNullable(word).get(); // length refuted by word = null
    }
}

// program: a list of the program's own writes its fields
class Counting extends ArrayList<String> {
    private int added;

    @Override
    public boolean add(String word) {
        added++;
        return super.add(word);
    }

    void fill(List<String> list) {
        added = 0;
        list.add("a");
        assert added == 0; // unknown
    }
}

// program: texts, boxes and arrays
class Texts {
    private int count;

    void count() {
        count++;
    }

    static String joined(String first, String second) {
        StringBuilder text = new StringBuilder();
        text.append(first).append(',').append(second);
        text.setLength(text.length() - 1); // index proved
        return text.toString();
    }

    static void aChainMayLeak(java.util.function.Consumer<StringBuilder> sink) {
        StringBuilder text = new StringBuilder();
        sink.accept(text.append('a'));
        assert text.length() == 1; // unknown
    }

    static void aChainMayBeKept() {
        StringBuilder text = new StringBuilder();
        StringBuilder same = text.append('a');
        same.append('b');
        assert text.length() == 1; // not proved
    }

    static void anAppendWithNoRow(double x) {
        StringBuilder text = new StringBuilder();
        text.append('a').append(x);
        assert text.length() == 1; // unknown
    }

    static void aBufferIsASequence(CharSequence text, StringBuffer buffer) {
        int before = text.length();
        buffer.append("a");
        assert text.length() == before; // unknown
    }

    static char afterASuffix(String name) {
        return name.endsWith(".c") ? name.charAt(1) : ' '; // index proved
    }

    static char beyondASuffix(String name) {
        return name.endsWith(".c") ? name.charAt(2) : ' '; // index not proved
    }

    static void aFailedParseIsNoWitness(String digits) {
        Integer.parseInt(digits);
        int length = digits.length();
        assert length > 0; // proved
        char last = digits.charAt(length - 1);
        assert last != 'x'; // unknown
    }

    static void boxes(int n) {
        Integer box = n;
        Long wide = box + 1L;
        assert wide > box; // proved
        box += 1;
        assert box > n; // refuted by n = 2147483647
    }

    void copies(byte[] from) {
        count = 0;
        byte[] to = new byte[from.length];
        System.arraycopy(from, 0, to, 0, from.length); // index proved
        assert count == 0; // conditional
    }

    static void aCopyWrites(int[] from, int[] to) {
        if (from.length > 0 && to.length > 0) {
            to[0] = 0;
            System.arraycopy(from, 0, to, 0, 1);
            assert to[0] == 0; // unknown
        }
    }

    static int dice(Random random, boolean isFair) {
        int face = isFair ? random.nextInt(6) : 5;
        int[] counts = new int[6];
        return counts[face]; // index conditional on overrides
    }
}
