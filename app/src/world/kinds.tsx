import {
  Castle,
  Flag,
  type LucideIcon,
  MapPin,
  Repeat,
  Shield,
  Swords,
  Tent,
  User,
  Users,
} from 'lucide-preact';

const ICONS: Record<string, LucideIcon> = {
  character: User,
  party: Users,
  army: Flag,
  unit: Shield,
  place: MapPin,
  battle: Swords,
  assault: Castle,
  session: Tent,
  upkeep: Repeat,
};

export function KindIcon({ of }: { of: string }) {
  const Icon = ICONS[of] ?? MapPin;
  return <Icon aria-hidden />;
}
