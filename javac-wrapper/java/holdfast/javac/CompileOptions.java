package holdfast.javac;

import holdfast.javac.internal.JavacInternals;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileManager;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** What a record keeps of javac's options, so that another version of its source can be compiled alike. */
final class CompileOptions {
    private CompileOptions() {}

    static Map<String, Object> of(JavacInternals javac) {
        Map<String, Object> options = new LinkedHashMap<>();
        for (String name : List.of("-encoding", javac.option("--release") != null ? "--release" : "--source")) {
            if (javac.option(name) != null) {
                options.put(name, javac.option(name));
            }
        }
        // The classes of generated sources are found where the build has put them.
        List<String> classPath = entries(javac, StandardLocation.CLASS_OUTPUT, "-d");
        classPath.addAll(entries(javac, StandardLocation.CLASS_PATH, "--class-path"));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("options", options);
        json.put("class_path", classPath);
        json.put("module_path", entries(javac, StandardLocation.MODULE_PATH, "--module-path"));
        return json;
    }

    /** A build tool's own file manager may keep its locations to itself. */
    private static List<String> entries(JavacInternals javac, JavaFileManager.Location location, String option) {
        List<String> paths = new ArrayList<>();
        if (javac.fileManager() instanceof StandardJavaFileManager files && files.getLocation(location) != null) {
            files.getLocation(location).forEach(file -> paths.add(file.getAbsolutePath()));
        } else if (javac.option(option) != null) {
            for (String entry : javac.option(option).split(File.pathSeparator)) {
                paths.add(new File(entry).getAbsolutePath());
            }
        }
        return paths;
    }
}
