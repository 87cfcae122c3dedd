// What this browser remembers.

const setting = (key, usual) => ({
  get: () => localStorage.getItem(`relwhy.${key}`) || usual,
  set: (value) => localStorage.setItem(`relwhy.${key}`, value),
});

export const annotator = setting("annotator", "");
export const theme = setting("theme", "auto");
