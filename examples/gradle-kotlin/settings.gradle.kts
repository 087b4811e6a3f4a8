rootProject.name = "palindrome"
