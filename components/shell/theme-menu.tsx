import { Check, SunMoon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState } from 'react';
import { Button } from '../ui/button';

const THEMES = { system: 'Follow the system', light: 'Light', dark: 'Dark' };
const YEAR_SECONDS = 365 * 24 * 3600;

/** Kept in a cookie, so that the server draws the next page in it and nothing flashes. */
function applyTheme(theme: string) {
  document.documentElement.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function ThemeMenu() {
  const [theme, setTheme] = useState('system');
  return (
    <DropdownMenu.Root modal={false} onOpenChange={() => setTheme(document.documentElement.dataset.theme ?? 'system')}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" aria-label="Theme">
          <SunMoon />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={4} className="menu w-48">
        <DropdownMenu.RadioGroup value={theme} onValueChange={applyTheme}>
          {Object.entries(THEMES).map(([value, label]) => (
            <DropdownMenu.RadioItem key={value} value={value} className="menu-item flex items-center justify-between">
              {label}
              <DropdownMenu.ItemIndicator>
                <Check />
              </DropdownMenu.ItemIndicator>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
