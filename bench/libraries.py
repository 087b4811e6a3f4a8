"""The files and flags with which each real C project is given to `holdfast check`."""
from dataclasses import dataclass
from pathlib import Path

YAML_VERSION = ("-DYAML_VERSION_MAJOR=0", "-DYAML_VERSION_MINOR=2", "-DYAML_VERSION_PATCH=5",
                '-DYAML_VERSION_STRING=""')


@dataclass(frozen=True)
class Subject:
    files: str  # A pattern.
    flags: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    configure: tuple[str, ...] = ()
    assert_macro: str = "assert"
    assert_flags: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()

    def sources(self, tree: Path) -> list[str]:
        return sorted(str(path.relative_to(tree)) for path in tree.glob(self.files) if path.name not in self.left_out)


SUBJECTS = {
    "zlib": Subject("*.c", ("-DHAVE_HIDDEN", "-DHAVE_UNISTD_H"), assert_macro="Assert", assert_flags=("-DZLIB_DEBUG",),
                    settings=("--assert-functions", "z_error")),
    "bzip2": Subject("*.c", left_out=("dlltest.c", "mk251.c", "spewG.c", "unzcrash.c")),
    "lua": Subject("src/*.c", ("-DLUA_USE_LINUX",), assert_macro="lua_assert", assert_flags=("-DLUAI_ASSERT",)),
    "cjson": Subject("cJSON*.c"),
    "libyaml": Subject("src/*.c", ("-Iinclude", *YAML_VERSION)),
    "jansson": Subject("src/*.c", ("-DHAVE_CONFIG_H", "-Isrc", "-Ibuild/include", "-Ibuild/private_include"),
                       configure=("cmake", "-B", "build", "-DJANSSON_BUILD_DOCS=OFF", "-DJANSSON_WITHOUT_TESTS=ON")),
}
