package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Truths;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import holdfast.javac.ir.View.Trait;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Links one question to the next about the same thing, which no row can do: {@code get(key)} after
 * {@code containsKey(key)}, and {@code indexOf(":")} after {@code contains(":")}.
 */
final class Lookups {
    private static final Set<String> ADDING = Set.of("put", "putIfAbsent");
    private static final Set<String> SEARCHES =
            Set.of("contains", "indexOf", "lastIndexOf", "startsWith", "endsWith", "split");
    private static final Pattern PLAIN_TEXT = Pattern.compile("[^.$|()\\[\\]{}^?*+\\\\]+");

    private final Lowering lowering;
    private final Code code;
    private final Map<Operand, Operand> boxedNumbers = new HashMap<>();

    /** Two fields of a map: a key that was lately named by some expression, and whether the map is known to have it. */
    private record Key(Variable isThere, Variable view, Operand value) {}

    Lookups(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    /** Each boxing gives another reference, so a key goes by its number. */
    void noteBox(Value box, Operand number) {
        boxedNumbers.put(box.operand(), number);
    }

    /** After any call. */
    void relate(Library.Call call, Value result) {
        if (!code.takesLinks()
                || call.arguments().isEmpty()
                || !(call.receiver().operand() instanceof Variable)) {
            return;
        }
        Element owner = call.method().getEnclosingElement();
        if (Types.isNamed(owner, "java.lang.String") && SEARCHES.contains(call.name())) {
            relateSearch(call, result.operand());
        } else if (Symbols.isOfJdk(owner) && lowering.unit.symbols.isSubclass(owner.asType(), "java.util.Map")) {
            relateKey(call, result.operand());
        }
    }

    /** The fields overlap the map's size, so whatever may change that forgets them. */
    private Key keyOf(String text, TypeMirror type, Operand value) {
        String name = (text + ":" + Types.keyOf(type)).replace("[]", "[ ]");
        IrType width = value instanceof Variable variable ? variable.type() : IrType.I64;
        return new Key(
                lowering.views.derived(
                        IrType.U1, View.ofField(".has:" + name, 0, "size;"), "@.containsKey(" + text + ")"),
                lowering.views.derived(width, View.ofField(".key:" + width + name, 0, "size;"), "a key of @"),
                value);
    }

    private void remember(Operand map, Key key, Operand isThere) {
        code.emit("store", key.isThere(), isThere, map, true);
        code.emit("store", key.view(), key.value(), map, true);
    }

    private void relateKey(Library.Call call, Operand result) {
        ExpressionTree tree = call.tree().getArguments().get(0);
        boolean isAdded = ADDING.contains(call.name()) && call.operand(1) instanceof Variable;
        boolean isAsked = call.name().equals("containsKey");
        if (!isAdded && !isAsked && !call.name().equals("get")) {
            return;
        }
        Operand map = call.receiver().operand();
        Operand value =
                constantOf(tree) != null ? Constant.ZERO : boxedNumbers.getOrDefault(call.operand(0), call.operand(0));
        Key key =
                keyOf(constantOf(tree) != null ? "\"" + constantOf(tree) + "\"" : tree.toString(), typeOf(tree), value);
        code.link(() -> {
            if (!isAdded && !isAsked) {
                Operand known =
                        code.compute("load", value instanceof Variable own ? own.type() : IrType.I64, key.view(), map);
                Operand isThere = code.compute("load", IrType.U1, key.isThere(), map);
                Operand isSame =
                        Truths.choose(code, isThere, code.compute("eq", IrType.U1, known, value), Constant.ZERO);
                code.note("\\present", List.of(Truths.implies(code, isSame, result)));
            }
            remember(map, key, isAdded ? Constant.ONE : Truths.of(code, result));
        });
    }

    /** At the start of the body of {@code for (K key : map.keySet())}. */
    void relate(EnhancedForLoopTree loop) {
        if (!code.takesLinks()
                || !(loop.getExpression() instanceof MethodInvocationTree call)
                || !(call.getMethodSelect() instanceof MemberSelectTree select)
                || !select.getIdentifier().contentEquals("keySet")
                || !(select.getExpression() instanceof IdentifierTree name)
                || !lowering.unit.symbols.isSubclass(typeOf(name), "java.util.Map")) {
            return;
        }
        Element map = elementOf(name);
        Element variable = elementOf(loop.getVariable());
        Operand value = lowering.locals.read(variable).operand();
        if (value != null && isSteady(map)) {
            Key key = keyOf(variable.getSimpleName().toString(), variable.asType(), value);
            code.link(() -> {
                Value read =
                        Survey.isLocal(map) ? lowering.locals.read(map) : lowering.views.readField(lowering.self, map);
                remember(read.operand(), key, Constant.ONE);
            });
        }
    }

    private boolean isSteady(Element variable) {
        return Survey.isLocal(variable)
                ? !lowering.locals.isReassigned(variable)
                : variable.getKind() == ElementKind.FIELD
                        && variable.getModifiers().contains(Modifier.FINAL)
                        && lowering.function.owner().equals(variable.getEnclosingElement());
    }

    /** Null unless the argument is a constant that stands for some letters, and for nothing else. */
    private static String soughtBy(Library.Call call) {
        ExpressionTree tree = call.tree().getArguments().get(0);
        Object constant = constantOf(tree);
        String text = typeOf(tree).getKind() == TypeKind.CHAR && constant instanceof Integer letter
                ? Character.toString(letter)
                : null;
        text = constant instanceof String string && !string.isEmpty() ? string : text;
        if (text == null || !call.name().equals("split")) {
            return call.arguments().size() == 1 ? text : null;
        }
        return keepsEmptyPieces(call) && PLAIN_TEXT.matcher(text).matches() ? text : null;
    }

    private static boolean keepsEmptyPieces(Library.Call call) {
        return call.arguments().size() == 2
                && call.operand(1) instanceof Constant limit
                && (limit.value() < 0 || limit.value() > 1);
    }

    /** A string has a constant field for where those letters first stand in it. */
    private void relateSearch(Library.Call call, Operand result) {
        String sought = soughtBy(call);
        if (sought == null || sought.chars().anyMatch(letter -> Character.isSurrogate((char) letter))) {
            return;
        }
        String path = ".first:" + HexFormat.of().formatHex(sought.getBytes(StandardCharsets.UTF_16BE));
        String name = "@.indexOf(" + Spelling.of(call.tree().getArguments().get(0)) + ")";
        code.link(() -> {
            Variable view = lowering.views.derived(
                    IrType.I32, View.ofField(path, 0, "first;").with(Trait.CONSTANT), name);
            Operand first =
                    code.compute("load", IrType.I32, view, call.receiver().operand());
            Operand room = code.compute(
                    "sub", IrType.I64, lowering.values.lengthOf(call.receiver()), new Constant(sought.length()));
            code.note(
                    "\\fact",
                    List.of(Truths.implies(
                            code,
                            code.compute("ge", IrType.U1, first, Constant.ZERO),
                            code.compute("le", IrType.U1, first, room))));
            code.note("\\fact", List.of(factOfSearch(call.name(), result, first)));
        });
    }

    private Operand factOfSearch(String method, Operand result, Operand first) {
        Operand isThere = code.compute("ge", IrType.U1, first, Constant.ZERO);
        Operand isAbsent = code.compute("lt", IrType.U1, first, Constant.ZERO);
        return switch (method) {
            case "indexOf" -> code.compute("eq", IrType.U1, result, first);
            case "contains" -> Truths.choose(code, result, isThere, isAbsent);
            case "startsWith" -> Truths.implies(code, result, code.compute("eq", IrType.U1, first, Constant.ZERO));
            case "endsWith" -> Truths.implies(code, result, isThere);
            case "lastIndexOf" -> Truths.choose(
                    code,
                    isThere,
                    code.compute("ge", IrType.U1, result, first),
                    code.compute("lt", IrType.U1, result, Constant.ZERO));
            default -> {
                // Two pieces if it is there, and else one.
                Constant two = new Constant(2);
                Operand least = code.compute("min", IrType.I64, code.compute("add", IrType.I64, first, two), two);
                yield code.compute("ge", IrType.U1, lowering.views.lengthOf(result, "Object"), least);
            }
        };
    }
}
