// Numbers and names as a person reads them.

export const number = (value) => value.toLocaleString("en");
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

/** Only certainty reads as 100%. */
export const percent = (share) => `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;

export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
