// Returns each text in sight whose contrast is below the 4.5 of WCAG AA, in the light colours and in the dark ones.
const channelsOf = (colour) => colour.match(/[\d.]+/g).map(Number);

function luminance(colour) {
    const [red, green, blue] = channelsOf(colour)
        .map((value) => value / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function backgroundOf(element) {
    const colour = getComputedStyle(element).backgroundColor;
    return channelsOf(colour)[3] === 0 ? backgroundOf(element.parentElement) : colour;
}

function contrastOf(element) {
    const ink = getComputedStyle(element)[element.matches("svg *") ? "fill" : "color"];
    const [darker, lighter] = [luminance(ink), luminance(backgroundOf(element))].sort((left, right) => left - right);
    return (lighter + 0.05) / (darker + 0.05);
}

function faintTexts() {
    const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
    return [...document.body.querySelectorAll(":not(noscript, title)")]
        .filter((element) => hasText(element) && element.checkVisibility() && contrastOf(element) < 4.5)
        .map((element) => element.outerHTML);
}

window.faintTexts = () => {
    const dark = [...document.styleSheets[0].cssRules].find((rule) => rule.conditionText?.includes("dark"));
    const condition = dark.media.mediaText;
    const faint = ["not all", "all"].flatMap((media) => {
        dark.media.mediaText = media;
        return faintTexts();
    });
    dark.media.mediaText = condition;
    return faint;
};
