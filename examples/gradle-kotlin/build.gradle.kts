// An ordinary Gradle build in Kotlin, with a toolchain. Either command runs its tests with checks:
//
//     holdfast run -- gradle test
//     gradle -I "$(holdfast gradle-init)" test

plugins {
    `java-library`
}

java {
    toolchain {
        languageVersion = JavaLanguageVersion.of(providers.gradleProperty("jdk").getOrElse("17"))
    }
}

repositories {
    mavenCentral()
}

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:5.11.4")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
    useJUnitPlatform()
}
