// A browser may forbid storage, or have none left. Play goes on without it.

function storage(area) {
  return {
    get(key) {
      try {
        return JSON.parse(window[area].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value) window[area].setItem(key, JSON.stringify(value));
        else window[area].removeItem(key);
      } catch {}
    },
  };
}

export const thisTab = storage("sessionStorage");
export const thisBrowser = storage("localStorage");
