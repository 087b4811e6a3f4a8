// Greedy change: the coins add up to the amount, and no small coins could be traded for a larger one.
public class GreedyChange {
    public static void makeChange(int amount) {
        if (amount < 0 || amount > 100000)
            return;

        int quarters = 0, dimes = 0, nickels = 0, left = amount;
        while (left >= 25) {
            left -= 25;
            quarters++;
        }
        while (left >= 10) {
            left -= 10;
            dimes++;
        }
        while (left >= 5) {
            left -= 5;
            nickels++;
        }
        assert 25 * quarters + 10 * dimes + 5 * nickels + left == amount;
        assert dimes <= 2 && nickels <= 1 && left <= 4;
    }
}
