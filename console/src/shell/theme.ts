const STORAGE_KEY = 'casegate.theme';
const { dataset } = document.documentElement;

dataset.theme = localStorage.getItem(STORAGE_KEY) ?? 'system';

/** Switching back to what the system has follows the system again. */
export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const opposite = system === 'dark' ? 'light' : 'dark';
  dataset.theme = dataset.theme === opposite ? 'system' : opposite;
  localStorage.setItem(STORAGE_KEY, dataset.theme);
}
