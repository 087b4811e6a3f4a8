import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** An annotation processor that names the classes that it sees, and generates one with a loop. */
@SupportedAnnotationTypes("*")
public class Stamp extends AbstractProcessor {
    private boolean hasWritten;

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.NOTE, "saw " + round.getRootElements());
        if (hasWritten) {
            return false;
        }
        hasWritten = true;
        try (Writer writer = processingEnv.getFiler().createSourceFile("Made").openWriter()) {
            writer.write("class Made { static int f(int n) { int i = 0; while (i < n) i++; return i; } }");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return false;
    }
}
